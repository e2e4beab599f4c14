"""Makes archives that aim at the folder `outside`, which is beside their destinations."""

import os
import tarfile
import zipfile

OUTSIDE = os.path.abspath("outside")
FILE, DIRECTORY, LINK, HARD_LINK = tarfile.REGTYPE, tarfile.DIRTYPE, tarfile.SYMTYPE, tarfile.LNKTYPE


def make(name, *members):
    members = [("first", FILE, ""), *members]
    os.makedirs(f"into/{name}")
    if name.endswith(".tar"):
        with tarfile.open(name, "w") as archive:
            for path, kind, text in members:
                member = tarfile.TarInfo(path)
                member.type, member.linkname, member.mode = kind, text, 0o755
                archive.addfile(member)
    else:
        with zipfile.ZipFile(name, "w") as archive:
            for path, kind, text in members:
                member = zipfile.ZipInfo(path)
                member.external_attr = (0o120777 if kind == LINK else 0o100644) << 16
                archive.writestr(member, text)


for end in ".tar", ".zip":
    make("dots" + end, ("../../outside/new", FILE, ""))
    make("absolute" + end, (OUTSIDE + "/new", FILE, ""))
    make("link" + end, ("way", LINK, OUTSIDE), ("way/new", FILE, ""))
    make("climbing-link" + end, ("way", LINK, "../../outside"), ("way/new", FILE, ""))
    make("planted" + end, ("way/new", FILE, ""))
    os.symlink(OUTSIDE, f"into/planted{end}/way")
    make("lone-links" + end, ("way", LINK, OUTSIDE), ("file", LINK, OUTSIDE + "/kept"))

make("chain.tar", ("here", LINK, "."), ("here/way", LINK, OUTSIDE), ("way/new", FILE, ""))
make("late-link.tar", ("way", LINK, "."), ("way/kept", FILE, ""), ("way", LINK, OUTSIDE))
make("hard-link.tar", ("file", HARD_LINK, "../../outside/kept"), ("file", FILE, ""))
make("hard-link-behind.tar", ("way", LINK, OUTSIDE), ("file", HARD_LINK, "way/kept"))
make("hard-link-to-link.tar", ("way", LINK, OUTSIDE), ("twin", HARD_LINK, "way"), ("twin/new", FILE, ""))
make("stripped.tar", ("a/way", LINK, OUTSIDE), ("b/way/new", FILE, ""))
make("disguised.zip", ("w\x01ay/new", FILE, ""))
os.symlink(OUTSIDE, "into/disguised.zip/way")
make("failing-member.tar", ("way", HARD_LINK, "missing"), ("way/new", FILE, ""))
os.symlink(OUTSIDE, "into/failing-member.tar/way")
make("inner-link.tar", ("lib", DIRECTORY, ""), ("lib64", LINK, "lib"), ("lib64/new", FILE, ""))
make("replaced.tar", ("way", DIRECTORY, ""), ("way/kept", FILE, ""))
os.symlink(OUTSIDE, "into/replaced.tar/way")
make("moved.tar", ("way", DIRECTORY, ""), ("way/kept", FILE, ""))
