"""The REST routes, spelled as in the OpenAPI spec. A handler returns JSON, or None for 204."""

from .channels import Channel
from .errors import Refusal, Violation, valid
from .limits import CHAT_INPUT, check_commands, within
from .loopback import gateway_url
from .messages import Message
from .snowflakes import snowflake, timestamp

ROUTES = {}
COMMANDS = "/applications/{application_id}/commands"
MESSAGES = "/channels/{channel_id}/messages"
MESSAGE = MESSAGES + "/{message_id}"
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
REPLIES = (WEBHOOK + "/messages/@original", WEBHOOK + "/messages/{message_id}")


def route(method, *paths):
    def register(handler):
        ROUTES.update({(method, path): handler for path in paths})
        return handler

    return register


@route("GET", "/users/@me")
def get_me(server, call):
    return server.bot.user_payload()


@route("GET", "/oauth2/applications/@me")
def get_application(server, call):
    return {
        "id": str(server.application_id),
        "name": server.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": server.owner.user_payload(),
        "verify_key": "0" * 64,
        "flags": 0,
        "integration_types_config": {str(kind): {} for kind in server.install_types},
        **server.portal,
    }


@route("GET", "/gateway/bot")
def get_gateway(server, call):
    remaining = 1000 - server.logins
    limit = {"total": 1000, "remaining": remaining, "reset_after": 0, "max_concurrency": 1}
    url = str(gateway_url(server.url))
    return {"url": url, "shards": server.shards, "session_start_limit": limit}


@route("GET", COMMANDS)
def get_commands(server, call):
    _check_application(server, call.ids["application_id"])
    return server.commands


@route("PUT", COMMANDS)
def sync_commands(server, call):
    _check_application(server, call.ids["application_id"])
    check_commands(call.body)
    offered = {kind for command in call.body for kind in command.get("integration_types") or ()}
    valid(offered <= server.install_types, "the application does not allow that kind of install")
    ids = {command["name"]: command["id"] for command in server.commands}
    server.commands = [
        {
            "type": CHAT_INPUT,
            "description": "",
            **command,
            "id": ids.get(command["name"], str(snowflake())),
            "application_id": str(server.application_id),
            "version": str(snowflake()),
        }
        for command in call.body
    ]
    server.syncs += 1
    return server.commands


@route("POST", "/interactions/{interaction_id}/{interaction_token}/callback")
def acknowledge(server, call):
    interaction = server.interactions.get(call.interaction_token)
    if interaction is None or str(interaction.id) != call.ids["interaction_id"]:
        raise Violation(404, 10062, "Unknown interaction")
    interaction.acknowledge(call.body["type"], call.body.get("data") or {}, call.uploads)
    return interaction.callback_payload() if "with_response" in call.query else None


@route("POST", WEBHOOK)
def follow_up(server, call):
    return _interaction(server, call).follow_up(call.body, call.uploads).payload()


@route("GET", *REPLIES)
def get_reply(server, call):
    return _interaction(server, call).find(_reply_id(call)).payload()


@route("PATCH", *REPLIES)
def edit_reply(server, call):
    return _interaction(server, call).edit(_reply_id(call), call.body, call.uploads).payload()


@route("DELETE", *REPLIES)
def delete_reply(server, call):
    _interaction(server, call).delete(_reply_id(call))


@route("POST", "/users/@me/channels")
def open_dm(server, call):
    member = server.members.get(int(call.body["recipient_id"]))
    if member is None:
        raise Refusal(400, 50033, "Invalid Recipient(s)")
    return member.dm.payload()


@route("GET", "/channels/{channel_id}")
def get_channel(server, call):
    return _channel(server, call).payload()


@route("GET", "/channels/{channel_id}/thread-members/{user_id}")
def get_thread_member(server, call):
    thread, member = _channel(server, call), server.members[int(call.ids["user_id"])]
    if not thread.visible_to(member):
        raise Refusal(404, 10007, "Unknown Member")
    joined = {"join_timestamp": timestamp(thread.id), "flags": 0}
    return {"id": str(thread.id), "user_id": str(member.id)} | joined


@route("POST", MESSAGES)
def create_message(server, call):
    channel, body = _channel(server, call), call.body
    channel.require(channel.send_permission, *_permissions_for(call))
    if channel.guild is None and channel.member.refuses_dms:
        raise Refusal(403, 50007, "Cannot send messages to this user")
    if channel.locked and not channel.allows("manage_threads"):
        raise Refusal(403, 160005, "Thread is locked")
    nonce = body.get("nonce")
    within("nonce", str(nonce or ""), 25)
    message = server.nonces.get(nonce) if body.get("enforce_nonce") else None
    if message is None:
        message = Message(channel).post(body, call.uploads)
        if channel.archived:
            channel.archived = False
    if nonce is None:
        return message.payload()
    server.nonces[nonce] = message
    return message.payload() | {"nonce": nonce}


@route("GET", MESSAGES)
def get_history(server, call):
    channel, query = _channel(server, call), call.query
    limit = int(query.get("limit", 50))
    valid(1 <= limit <= 100, f"limit {limit} is outside 1 to 100")
    valid("around" not in query, "the stand-in does not serve `around`")
    valid(not {"before", "after"} <= query.keys(), "before and after exclude each other")
    if not channel.allows("read_message_history"):
        return []
    if "after" in query:
        page = [m for m in channel.messages if m.id > int(query["after"])][:limit]
    else:
        page = [m for m in channel.messages if m.id < int(query.get("before", 1 << 64))][-limit:]
    return [message.payload() for message in reversed(page)]


@route("GET", MESSAGE)
def get_message(server, call):
    _channel(server, call).require("read_message_history")
    return _message(server, call).payload()


@route("PATCH", MESSAGE)
def edit_message(server, call):
    message = _message(server, call)
    if message.author is not server.bot:
        raise Violation(403, 50005, "Cannot edit a message authored by another user")
    message.channel.require(*_permissions_for(call))
    message.channel.require_active()
    return message.edit(call.body, call.uploads).payload()


@route("DELETE", MESSAGE)
def delete_message(server, call):
    message = _message(server, call)
    if message.author is not server.bot:
        message.channel.require("manage_messages")
    message.delete()


@route("POST", MESSAGE + "/threads")
def start_thread(server, call):
    message = _message(server, call)
    if not isinstance(message.channel, Channel):
        raise Violation(400, 50024, "Cannot execute action on this channel type")
    if message.channel.kind not in ("text", "announcement"):
        raise Refusal(400, 50024, "Cannot execute action on this channel type")
    message.channel.require("create_public_threads")
    within("thread name", call.body["name"], 100, 1)
    if message.id in server.channels:
        raise Refusal(400, 160004, "A thread has already been created for this message")
    if len(message.channel.guild.active_threads) >= message.channel.guild.most_threads:
        if message.channel.kind == "announcement":
            raise Refusal(400, 160007, "Maximum number of active announcement threads reached")
        raise Refusal(400, 160006, "Maximum number of active threads reached")
    return message.channel.thread(call.body["name"], id_=message.id).payload()


def _check_application(server, application_id):
    if application_id != str(server.application_id):
        raise Violation(404, 10002, "Unknown Application")


def _interaction(server, call):
    _check_application(server, call.ids["webhook_id"])
    interaction = server.interactions.get(call.interaction_token)
    if interaction is None:
        raise Violation(401, 50027, "Invalid Webhook Token")
    interaction.check_token()
    return interaction


def _reply_id(call):
    return call.ids.get("message_id", "@original")


def _channel(server, call):
    channel = server.channels.get(int(call.ids["channel_id"]))
    if channel is None or channel.deleted:
        raise Refusal(404, 10003, "Unknown Channel")
    channel.require()
    return channel


def _message(server, call):
    message = _channel(server, call).stored.get(int(call.ids["message_id"]))
    if message is None:
        raise Refusal(404, 10008, "Unknown Message")
    if message.ephemeral:
        raise Violation(404, 10008, "Unknown Message: only its interaction reaches an ephemeral")
    return message


def _permissions_for(call):
    if call.uploads:
        yield "attach_files"
    if call.body.get("embeds"):
        yield "embed_links"
