"""`python -m pushfold` is the `pushfold` command."""

from pushfold.cli.main import run

if __name__ == "__main__":
    run()
