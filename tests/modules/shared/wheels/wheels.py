"""Makes a few wheels, and a project that builds itself without any other package."""

import pathlib
import shutil
import zipfile


def wheel(folder, name, version, fields=""):
    stem = f"{name}-{version}"
    files = {
        f"{name.lower()}.py": "",
        f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{fields}",
        f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{stem}.dist-info/RECORD": "",
    }
    files[f"{stem}.dist-info/RECORD"] = "".join(f"{path},,\n" for path in files)
    with zipfile.ZipFile(f"{folder}/{stem}-py3-none-any.whl", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return f"{stem}-py3-none-any.whl"


def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    return wheel(wheel_directory, "project", "1.0")


build_editable = build_wheel

if __name__ == "__main__":
    for folder in "/srv/wheels", "/srv/project":
        pathlib.Path(folder).mkdir()
    for version in "1.0", "1.5", "2.0":
        wheel("/srv/wheels", "toy", version)
    wheel("/srv/wheels", "Toy_Box", "1.0")
    shutil.copy(__file__, "/srv/project")
    pathlib.Path("/srv/project/pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "wheels"\nbackend-path = ["."]\n'
    )
