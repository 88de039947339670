"""What a person got back from the bot."""

from .errors import NoAnswer


def _of_message(name):
    return property(lambda reply: getattr(reply.message, name))


class Reply:
    """Reads as its first message, and stays live: later edits and follow-ups show."""

    content = _of_message("content")
    text = _of_message("text")
    embeds = _of_message("embeds")
    ephemeral = _of_message("ephemeral")
    files = _of_message("files")
    alt_texts = _of_message("alt_texts")
    buttons = _of_message("buttons")
    selects = _of_message("selects")
    pings = _of_message("pings")

    def __init__(self, interaction):
        self.interaction = interaction

    def __repr__(self):
        return f"<Reply to {self.interaction}: {self.form or self.messages}>"

    @property
    def form(self):
        return self.interaction.form

    @property
    def messages(self):
        """Every message that the answer wrote or edited, in the order it first did so."""
        return list(self.interaction.messages)

    @property
    def message(self):
        if not self.messages:
            raise NoAnswer(f"{self} has no message")
        return self.messages[0]

    async def answered(self):
        interaction, server = self.interaction, self.interaction.server
        try:
            await server.until(lambda: interaction.answered or interaction.missed)
        except AssertionError:
            problem = f"was not answered within {server.timeout} s"
        else:
            if interaction.answered:
                return self
            problem = f"was not acknowledged within {server.ack_limit} s"
        raise NoAnswer(f"{interaction} {problem}{server.violation_report()}")
