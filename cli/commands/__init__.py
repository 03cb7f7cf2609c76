"""The terminal's own commands, each a function of a module here. Any other word is the command language's."""

_BY_HEADING = {
    "In a fight": {"table": ["table"]},
    "Reading": {"sharing": ["death", "timeline", "recap"]},
    "Campaigns": {"campaigns": ["new", "use", "campaigns", "edit"]},
    "Files": {"imports": ["import", "calendar"], "journals": ["export", "play", "restore", "schema"]},
    "Players": {
        "invitations": ["invite", "tokens", "revoke"],
        "proposals": ["propose", "proposals", "accept", "decline"],
        "webhook": ["webhook"],
        "bot": ["bot"],
    },
    "Running a server": {"serve": ["serve"], "upkeep": ["verify", "rebuild", "backup", "copy-to"]},
}
GROUPS = {title: [name for names in modules.values() for name in names] for title, modules in _BY_HEADING.items()}
MODULES = {name: module for modules in _BY_HEADING.values() for module, names in modules.items() for name in names}
