"""`navarch run` for one who types faster than people do, and must know a refusal from an answer."""

import runpy

REFUSED = "[refused] "

if __name__ == "__main__":
    from dataclasses import replace

    from bot.gateway import answering, throttle

    def marked(*arguments, explained=answering._explained):
        post = explained(*arguments)
        return replace(post, text=REFUSED + post.text[:1900])

    answering._explained = marked
    throttle.Throttle.admit = lambda *_: None
    runpy.run_module("tests.standin.child", run_name="__main__")
