"""Settings from the environment, and the owner's token."""

import os
from contextlib import suppress
from pathlib import Path
from secrets import token_urlsafe
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def data_folder() -> Path:
    return user_data_path("scarbook", appauthor=False)


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SCARBOOK_", env_ignore_empty=True)

    db: str = Field(default_factory=lambda: str(data_folder() / "scarbook.db"), repr=False)
    token: SecretStr | None = None
    url: str | None = None
    campaign: str | None = None
    webhook_origins: str = ""
    """Besides Discord's own, separated by spaces."""

    def owner_token(self) -> str:
        if self.token:
            return self.token.get_secret_value()
        file = data_folder() / "owner-token"
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            # Linked into place whole, so that servers starting together agree on one. Only the user can read it.
            with NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
                print(f"sb_{token_urlsafe(32)}", file=draft, flush=True)
                os.link(draft.name, file)
        return file.read_text().strip()
