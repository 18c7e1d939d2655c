"""The window."""

# Before Qt: PySide reads the source of every module that is imported after it, which slows the launch.
import fleetdesk.controller.desk  # noqa: F401
