"""The terminal app of pushfold."""

from pushfold_tui.app import PushfoldApp, run

__all__ = ["PushfoldApp", "run"]
