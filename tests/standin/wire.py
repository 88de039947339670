"""Bodies in and out."""

import json
import re

from aiohttp import web

from .errors import valid


def json_response(data, status=200, headers=None):
    # The library parses JSON only when the content type has no charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


def error_response(status, code, message):
    return json_response({"code": code, "message": message}, status)


def rate_limited(retry_after, *, everywhere=False):
    body = {"message": "You are being rate limited.", "retry_after": retry_after}
    # Without Via, the library takes a 429 for a Cloudflare ban.
    return json_response(body | {"global": everywhere}, 429, {"Via": "1.1 google"})


async def read_body(request):
    """The JSON, and any uploads as {index: (name, bytes)}."""
    if request.content_type != "multipart/form-data":
        raw = await request.read()
        return (json.loads(raw) if raw else None), {}
    body, uploads = {}, {}
    async for part in await request.multipart():
        data = b""
        while not part.at_eof():
            data += await part.read_chunk(2**18)
        if part.name == "payload_json":
            body = json.loads(data)
        else:
            index = re.fullmatch(r"files\[(\d+)\]", part.name)
            valid(index, f"unknown part {part.name!r}")
            uploads[int(index[1])] = (part.filename, data)
    return body, uploads
