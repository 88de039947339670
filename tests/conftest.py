from tests.standin.loopback import guard_sockets

guard_sockets()
