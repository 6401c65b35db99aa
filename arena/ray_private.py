"""All that Hegemon uses of Ray beyond its documented names. A test fails when Ray changes any of it."""

import os
from contextlib import AbstractContextManager
from typing import Any
from unittest import mock

DASHBOARD_STARTER = "ray._private.node.Node.start_api_server"
SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",  # it reports its usage to its makers unless told not to
    "RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO": "0",
}
LOCAL_SETTINGS = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # loopback only, with no probe for an outward address


def prepare(address: str) -> None:
    """Before Ray is imported, which is when it reads some of these."""
    os.environ.update(SETTINGS | (LOCAL_SETTINGS if address == "local" else {}))


def without_dashboard() -> AbstractContextManager[Any]:
    """Around `ray.init`. The dashboard's process probes cloud metadata addresses, and no setting stops that."""
    return mock.patch(DASHBOARD_STARTER)
