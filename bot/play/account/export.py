"""A player's data, as files that Discord will take."""

import asyncio
import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.store.account.export import ExportStore, PlayerData

NAME = "cribbage-data"
UPLOAD_BYTES = 10 * 2**20


async def export_files(exports: ExportStore, user_id: int, now: float) -> dict[str, bytes]:
    """By name: plain JSON if that fits, or else as few zips of it as will."""
    return await asyncio.to_thread(_files, await exports.gather(user_id, now))


def _files(data: PlayerData) -> dict[str, bytes]:
    if len(whole := _json(data)) <= UPLOAD_BYTES:
        return {f"{NAME}.json": whole}
    files, parts = {f"{NAME}.zip": _zipped(NAME, whole)}, 1
    while max(map(len, files.values())) > UPLOAD_BYTES:
        parts += 1
        names = [f"{NAME}-{part + 1}-of-{parts}" for part in range(parts)]
        files = {
            f"{name}.zip": _zipped(name, _json(_share(data, part, parts))) for part, name in enumerate(names)
        }
    return files


def _share(data: PlayerData, part: int, parts: int) -> PlayerData:
    """A run of each list, so that every part is JSON of the same shape."""
    return {
        key: rows[len(rows) * part // parts : len(rows) * (part + 1) // parts] for key, rows in data.items()
    }


def _json(data: PlayerData) -> bytes:
    """An entry a line. One call for all of it would hold the GIL, and so stall the event loop."""
    sections = (
        f'"{key}": [\n'.encode()
        + b",\n".join(json.dumps(row, ensure_ascii=False).encode() for row in rows)
        + b"\n]"
        for key, rows in data.items()
    )
    return b"{\n%b\n}\n" % b",\n".join(sections)


def _zipped(name: str, content: bytes) -> bytes:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", content)
    return buffer.getvalue()
