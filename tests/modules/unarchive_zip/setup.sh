NOTE=note
# shellcheck source=tests/modules/shared/archive-tree/tree.sh
. ./tree.sh
(
    cd tree || exit
    find app ! -type l | sort | zip -q ../app.zip -@
    find app | sort | zip -qy ../links.zip -@
    zip -qX ../bare.zip app/conf/main.conf
)
python3 -c '
import zipfile
with zipfile.ZipFile("windows.zip", "w") as archive:
    for name, attributes in ("docs/", 16), ("docs/read.txt", 32), ("setup.exe", 32):
        member = zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6))
        member.create_system, member.external_attr = 0, attributes
        archive.writestr(member, "" if name.endswith("/") else "text")
'
mkdir out
