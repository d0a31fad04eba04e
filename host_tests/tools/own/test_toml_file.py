import pytest

from blocfall_tools.config.toml_file import MOST_BYTES, read
from blocfall_tools.errors import UserError

CLEAN = 'about = "Café"\nwell = """\nwidth = 3\n"""\nwidth = 8\n'


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    path = tmp_path / "mine.toml"
    path.write_bytes(CLEAN.replace("\n", ending).encode(encoding))
    fields, where = read(path)
    assert fields == {"about": "Café", "well": "width = 3\n", "width": 8}
    assert (where("width"), where("absent")) == (f"{path}, line 5", str(path))


@pytest.mark.parametrize(
    "text, told",
    [
        ("width = 8\nlike = modern\n", "line 2: invalid value; put text in quotes"),
        ("like = \u201cmodern\u201d", "line 1: .* straight quotes"),
        ("\nghost = True", "line 2: .* small letters"),
        ("repeat = (12, 4)", "square brackets"),
        ("width = 8\nwidth = 9\n", "line 2: this field is set twice"),
        ("width = 8\ngravity = [1, 2\n\n", "line 2: unclosed array"),
        ("a = " + "[" * 5000, "too deep"),
        ("#" * (MOST_BYTES + 1), "too big"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_mistake_is_placed_and_explained(tmp_path, text, told):
    path = tmp_path / "mine.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(UserError, match=f"mine.toml.*{told}"):
        read(path)


def test_what_is_not_a_file_is_named(tmp_path):
    (tmp_path / "mine.toml.txt").touch()
    for name, told in ("", "not a plain file"), ("no.toml", "cannot read"), ("mine.toml", "rename"):
        with pytest.raises(UserError, match=told):
            read(tmp_path / name)
