import zipfile

import pytest

from tests.support.rosters import zipped
from tournaments.errors import Refused
from tournaments.roster.submissions import MAX_BYTES, MAX_FILES, Submission, unpack


def test_a_zip_gives_its_bots_and_the_paths_of_the_rest_without_litter():
    files = {"Ada/": "", "Ada/bot.py": "a", "Ada/essay.pdf": "b", "__MACOSX/Ada/._bot.py": "c"}
    assert unpack([Submission("all.ZIP", zipped(files)), Submission("bo.py", b"d")]) == [
        Submission("Ada/bot.py", b"a"),
        Submission("Ada/essay.pdf", b""),
        Submission("bo.py", b"d"),
    ]


def test_names_in_utf8_are_read_even_if_the_zip_does_not_say_so():
    content = zipped({"JosXX.py": "a"}).replace(b"JosXX", "José".encode())
    assert unpack([Submission("all.zip", content)]) == [Submission("José.py", b"a")]


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: zipped({"ada.py": "a"})[:-5], "bad_zip"),
        (lambda: zipped({"ada.py": "a"}, zipfile.ZIP_BZIP2), "bad_zip"),
        (lambda: zipped({"ada.py": bytes(MAX_BYTES + 1)}), "upload_too_large"),
        (lambda: zipped({f"{n}.txt": "" for n in range(MAX_FILES + 1)}), "too_many_files"),
    ],
)
def test_a_bad_zip_is_refused(make, code):
    with pytest.raises(Refused) as refusal:
        unpack([Submission("all.zip", make())])
    assert refusal.value.code == code
