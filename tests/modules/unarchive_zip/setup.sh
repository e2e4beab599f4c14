mkdir -p tree/app/bin tree/app/conf
echo run >tree/app/bin/run
echo a=1 >tree/app/conf/main.conf
echo note >"tree/app/note [1].txt"
ln -s bin/run tree/app/start
chmod 775 tree/app/bin/run
chmod 640 tree/app/conf/main.conf
find tree -exec touch -h -d "2020-01-02 03:04:06" {} +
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
