import pytest

from pushfold import InputError, Spot, load_spot, save_spot

SPOT = Spot(
    stacks=[1200, 1500],
    small_blind=50,
    big_blind=100,
    payouts=[65, 35],
    names=["José Muñoz", "Jürgen Müller"],
)
TOML = """# Heads-up for the title
stacks = ["12bb", "1.5k"]
small_blind = 50
big_blind = 100
payouts = [65, 35]
names = ["José Muñoz", "Jürgen Müller"]
"""
JSON = """{"stacks": ["12bb", 1500], "small_blind": 50, "big_blind": 100, "ante": null,
"payouts": [65, 35], "names": ["José Muñoz", "Jürgen Müller"], "format": 1}"""


def written(tmp_path, text, name="spot.toml", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("name", "text"), [("a.toml", TOML), ("a.JSON", JSON), ("a.txt", JSON)])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, text, newline, encoding):
    assert load_spot(written(tmp_path, text.replace("\n", newline), name, encoding)) == SPOT


def test_an_old_code_page_can_blur_an_accent_but_no_number(tmp_path):
    spot = load_spot(written(tmp_path, TOML, encoding="cp1252"))
    assert spot.replace(names=SPOT.names) == SPOT


def test_keys_may_be_spelled_like_flags_or_headings(tmp_path):
    text = TOML.replace("small_blind", "small-blind").replace("big_blind", '"Big Blind"')
    assert load_spot(written(tmp_path, text.replace("stacks", "STACKS"))) == SPOT


def test_overrides_apply_before_big_blinds_become_chips(tmp_path):
    spot = load_spot(written(tmp_path, TOML), big_blind=200, payouts=None)
    assert (spot.stacks, spot.payouts) == ((2400, 1500), None)


@pytest.mark.parametrize("name", ["spot.toml", "spot.json", "spot"])
@pytest.mark.parametrize("spot", [SPOT, Spot(stacks=[1 / 3, 10], names=['"\\', "a\u2028b"])])
def test_a_saved_spot_loads(tmp_path, name, spot):
    save_spot(spot, tmp_path / name)
    assert load_spot(tmp_path / name) == spot
    assert "format" in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.toml", TOML + "antes = 10", "antes: unknown key"),
        ("a.toml", TOML + "Stacks = [1, 2]", "stacks: is given twice"),
        ("a.toml", "stacks = [12bb, 10]", "need quotes"),
        ("a.toml", "stacks = [nan, 10]", "stacks: NaN"),
        ("a.toml", "stacks = [5,000, 3,000]", "not valid TOML.*line 1"),
        ("a.toml", "", "stacks: missing"),
        pytest.param("a.toml", "stacks = " + "[" * 5000, "nested too deeply", id="deep-toml"),
        pytest.param("a.toml", "a." * 100_000 + "a = 1", "nested too deeply", id="dotted-toml"),
        pytest.param("a.json", "[" * 200_000, "nested too deeply", id="deep-json"),
        ("a.json", '{"stacks": [1, 2], "stacks": [3, 4]}', "stacks: is given twice"),
        ("a.json", '{"stacks": [1, 2]', "not valid JSON.*line 1"),
        ("a.json", "[10, 10]", "must hold keys"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, text, words):
    with pytest.raises(InputError, match=words):
        load_spot(written(tmp_path, text, name))


@pytest.mark.parametrize("name", ["a.toml", "a.json"])
def test_a_huge_file_is_refused_unparsed(tmp_path, name):
    with pytest.raises(InputError, match="limit of 10 MB"):
        load_spot(written(tmp_path, '{"stacks": [' + "10," * 3_500_000, name))
