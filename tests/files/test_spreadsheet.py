import csv
import io

import pytest

from pushfold.files.spreadsheet import csv_text


@pytest.mark.parametrize("name", ["=1+1", "+1", "-x", "@SUM(A1)", "\t=1", " =1", "\r=1"])
def test_a_formula_is_written_as_text(name):
    assert list(csv.reader(io.StringIO(csv_text([[name, -2.5]]), newline=""))) == [[f"'{name}", "-2.5"]]
