from bringup_machine import machine  # noqa: F401
