"""The project's files."""

import os
from collections.abc import Iterable
from typing import Any

import drover
from ansible.errors import AnsibleFileNotFound, AnsibleParserError
from ansible.parsing.quoting import unquote
from ansible.parsing.utils.yaml import from_yaml
from ansible.parsing.vault import is_encrypted
from ansible.utils.path import unfrackpath
from drover_ansible.running import Partial, current, unsupported
from drover_ansible.trust import TrustedText


class DataLoader(Partial):
    _basedir: str | None = None

    def get_basedir(self) -> str:
        return self._basedir or (drover.project.base_directory() if current().has_project else os.getcwd())

    def set_basedir(self, basedir: str) -> None:
        self._basedir = os.path.abspath(basedir)

    def load(self, data: str, file_name: str | None = None, show_content: bool = True, json_only: bool = False) -> Any:
        return from_yaml(data, json_only=json_only)

    def load_from_file(
        self,
        file_name: str,
        cache: str = "all",
        unsafe: bool = False,
        json_only: bool = False,
        trusted_as_template: bool = False,
    ) -> Any:
        text = self.get_text_file_contents(file_name)
        return self.load(TrustedText(text) if trusted_as_template else text, json_only=json_only)

    def get_text_file_contents(self, file_name: str, encoding: str | None = None) -> str:
        return self._get_file_contents(file_name)[0].decode(encoding or "utf-8", "surrogateescape")

    def _get_file_contents(self, file_name: str) -> tuple[bytes, bool]:
        """With whether an error may quote them, which it may not for a vault."""
        path = self.path_dwim(file_name)
        try:
            with open(path, "rb") as file:
                contents = file.read()
        except FileNotFoundError as error:
            raise AnsibleFileNotFound("Unable to retrieve file contents.", file_name=path) from error
        except OSError as error:
            raise AnsibleParserError(f"An error occurred while trying to read the file {path!r}.") from error
        if not is_encrypted(contents):
            return contents, True
        if not current().has_project:
            raise unsupported("opening a vault in this kind of plugin")
        return drover.project.read_file(path), False

    def get_real_file(self, file_path: str, decrypt: bool = True) -> str:
        """The path of the file's plain contents, which for a vault is a copy that lasts until the call ends."""
        path = self.path_dwim(file_path)
        if not os.path.isfile(path):
            raise AnsibleFileNotFound(file_name=file_path)
        if not decrypt:
            return path
        contents, is_plain = self._get_file_contents(path)
        if is_plain:
            return path
        copy = f"{drover.fs.scratch_directory()}/opened-{os.urandom(8).hex()}"
        drover.fs.write(copy, contents)
        return copy

    def cleanup_tmp_file(self, file_path: str) -> None:
        """The host removes the copies."""

    def cleanup_all_tmp_files(self) -> None:
        """The host removes the copies."""

    def path_exists(self, path: str) -> bool:
        return os.path.exists(self.path_dwim(path))

    def is_file(self, path: str) -> bool:
        return os.path.isfile(self.path_dwim(path))

    def is_directory(self, path: str) -> bool:
        return os.path.isdir(self.path_dwim(path))

    def list_directory(self, path: str) -> list[str]:
        return os.listdir(self.path_dwim(path))

    def path_dwim(self, given: str) -> str:
        path = unquote(os.fsdecode(given))
        return unfrackpath(path if path.startswith(("/", "~")) else f"{self.get_basedir()}/{path}", follow=False)

    def path_dwim_relative(self, path: str, dirname: str, source: str, is_role: bool = False) -> str:
        """The last place that it would look in, if the file is in none."""
        role = [os.path.dirname(path)] if os.path.basename(path) == "tasks" else []
        candidates = self._candidates([path, *role], dirname, source)
        return next(filter(os.path.exists, candidates), candidates[-1])

    def path_dwim_relative_stack(self, paths: Iterable[str], dirname: str, source: str, is_role: bool = False) -> str:
        candidates = self._candidates(paths, dirname, source)
        for found in filter(os.path.exists, candidates):
            return found
        raise AnsibleFileNotFound(file_name=source, paths=candidates)

    def _candidates(self, folders: Iterable[str], dirname: str, source: str) -> list[str]:
        if source.startswith(("/", "~")):
            return [self.path_dwim(source)]
        places = [place for folder in [*folders, self.get_basedir()] for place in (f"{folder}/{dirname}", folder)]
        return [self.path_dwim(os.path.join(place, source)) for place in places]
