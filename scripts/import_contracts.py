"""A kind of contract for import-linter, which has no allow-list of its own. See pyproject.toml."""

import sys
from typing import Any, cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class AllowList(Contract):
    """Each of `packages` imports only itself, the `allowed` packages and the standard library."""

    packages = fields.ListField(subfield=fields.StringField())  # which may hold a *
    allowed = fields.ListField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **_: Any) -> ContractCheck:
        strays = []
        for pattern in cast(list[str], self.packages):
            packages = graph.find_matching_modules(pattern)
            if not packages:
                strays.append(f"There is no package {pattern}.")
            for package in packages:
                strays += self._strays(graph, package)
        return ContractCheck(kept=not strays, metadata={"strays": sorted(strays)})

    def _strays(self, graph: ImportGraph, package: str) -> list[str]:
        allowed = (package, *cast(list[str], self.allowed), *sys.stdlib_module_names)
        prefixes = tuple(f"{name}." for name in allowed)
        return [
            f"{module} -> {imported} (line {found['line_number']})"
            for module in (package, *graph.find_descendants(package))
            for imported in graph.find_modules_directly_imported_by(module)
            if not f"{imported}.".startswith(prefixes)
            for found in graph.get_import_details(importer=module, imported=imported)
        ]

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
