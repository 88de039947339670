"""Talking to Discord: answering interactions, routing controls and sending messages.

It imports no feature. `bot.client` hands it their routes.
"""
