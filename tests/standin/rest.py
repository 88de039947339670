"""What every REST request passes through: log, faults, token, rate and spec."""

import traceback
from collections import deque
from dataclasses import dataclass
from time import monotonic

from aiohttp import web

from .errors import Refusal, Violation
from .faults import Fault
from .loopback import API
from .routes import ROUTES
from .spec import check_against_spec
from .wire import error_response, json_response, rate_limited, read_body


@dataclass
class Call:
    method: str
    path: str
    route: str
    ids: dict
    query: dict
    authorization: str | None
    body: dict | list | None
    uploads: dict

    @property
    def interaction_token(self):
        return self.ids.get("interaction_token") or self.ids.get("webhook_token")


class Window:
    """Counts the events of the last few seconds."""

    def __init__(self, seconds):
        self.seconds = seconds
        self.times = deque()

    def __len__(self):
        while self.times and self.times[0] <= monotonic() - self.seconds:
            self.times.popleft()
        return len(self.times)

    def add(self):
        self.times.append(monotonic())

    def wait(self):
        return max(0.0, self.times[0] + self.seconds - monotonic()) if self.times else self.seconds


class Rest:
    def __init__(self, server):
        self.server = server
        self.traps = []
        self._recent = Window(1)
        self._invalid = Window(600)

    def add_routes(self, router):
        for method, route in ROUTES:
            router.add_route(method, API + route, self._handle)
        router.add_get("/cdn/attachments/{id}/{name}", self._download)
        router.add_route("*", "/{anything:.*}", self._handle)

    async def _download(self, request):
        attachment = self.server.attachments.get(int(request.match_info["id"]))
        return web.Response(body=attachment.data) if attachment else web.Response(status=404)

    async def _handle(self, request):
        path = request.path.removeprefix(API)
        try:
            body, uploads = await read_body(request)
        except ConnectionError:
            # The bot was killed in mid-upload.
            return web.Response(status=400)
        except (Violation, ValueError) as error:
            self.server.violations.append(f"{request.method} {path}: unreadable body: {error}")
            return error_response(400, 50109, "The request body is invalid")
        self.server.requests.append((request.method, path))
        call = Call(
            method=request.method,
            path=path,
            route=request.match_info.route.resource.canonical.removeprefix(API),
            ids=dict(request.match_info),
            query=dict(request.query),
            authorization=request.headers.get("Authorization"),
            body=body,
            uploads=uploads,
        )
        if trap := self._trap_for(call):
            response = await trap.spring(request, lambda: self._apply(call))
        else:
            response = self._apply(call)
        self._count_if_invalid(response)
        self.server.wake()
        return response

    def _trap_for(self, call):
        trap = next((trap for trap in self.traps if trap.catches(call.method, call.path)), None)
        if trap:
            trap.hits += 1
            self.server.wake()
            if interaction := self.server.interactions.get(call.interaction_token):
                interaction.disturbed = True
                if isinstance(trap, Fault) and trap.code == 10062 and not trap.after_applying:
                    interaction.lost = True
        return trap

    def _apply(self, call):
        """Synchronous, so that no other request can come between a check and its effect."""
        try:
            return self._serve(call)
        except Refusal as refusal:
            if isinstance(refusal, Violation):
                self.server.violations.append(
                    f"{call.method} {call.path}: {refusal.code} {refusal}"
                )
            return error_response(refusal.status, refusal.code, str(refusal))
        except Exception:
            # The bot would take a 500 for an outage and retry, which would hide the cause.
            self.server.violations.append(f"{call.method} {call.path}: {traceback.format_exc()}")
            return error_response(400, 0, "The stand-in could not make sense of this request")

    def _serve(self, call):
        handler = ROUTES.get((call.method, call.route))
        if handler is None:
            raise Violation(404, 0, "the stand-in does not serve this route")
        if call.interaction_token is None:
            if call.authorization != f"Bot {self.server.token}":
                raise Refusal(401, 0, "401: Unauthorized")
            if len(self._recent) >= self.server.rate_limit:
                return rate_limited(self._recent.wait(), everywhere=True)
            self._recent.add()
        if call.body is not None:
            check_against_spec(call.method, call.route, call.body)
        if call.uploads and (guild := self._guild_of(call)) and guild.uploads_limited:
            raise Refusal(403, 400001, "Access to file uploads has been limited for this guild")
        result = handler(self.server, call)
        return web.Response(status=204) if result is None else json_response(result)

    def _guild_of(self, call):
        interaction = self.server.interactions.get(call.interaction_token)
        named = self.server.channels.get(int(call.ids.get("channel_id", 0)))
        place = interaction.channel if interaction else named
        return place and place.guild

    def _count_if_invalid(self, response):
        if response.status in (401, 403, 429):
            self._invalid.add()
            if len(self._invalid) == self.server.ban_limit:
                self.server.violations.append("so many 401, 403 and 429 answers bring a ban")
