"""Keeps presence in Redis: a hash for each web process, and a sorted set of their leases.

So a process renews one lease however many streams it has, and only Redis's clock is read.
"""

from collections.abc import Collection, Mapping
from typing import Any

from foundation import pubsub

#: A process that has not renewed for this long is taken for dead.
LEASE_SECONDS = 35
#: A process that stops leaves its players this long to reconnect to another.
PARTING_SECONDS = 5
#: A dead process's list waits this long for another to take it.
_KEPT_SECONDS = 3600

# Each script is given the leases and this process's list as its keys.
_READ = """
local found = {}
for place = 1, #ARGV do found[place] = '' end
for _, list in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], redis.call('TIME')[1], '+inf')) do
    for first = 1, list == KEYS[2] and 0 or #ARGV, 1000 do
        local entries = redis.call('HMGET', list, unpack(ARGV, first, math.min(first + 999, #ARGV)))
        for n, entry in ipairs(entries) do
            if entry then found[first + n - 1] = found[first + n - 1] .. entry end
        end
    end
end
return found
"""
_LEASE = """
if redis.call('HEXISTS', KEYS[2], 'whole') == 0 then return 0 end
redis.call('ZADD', KEYS[1], redis.call('TIME')[1] + ARGV[1], KEYS[2])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return redis.call('EXPIRE', KEYS[2], ARGV[2])
"""
_TAKE_ABANDONED = """
local taken = {}
for _, list in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], 0, '(' .. redis.call('TIME')[1])) do
    redis.call('HDEL', list, 'whole')
    table.insert(taken, redis.call('HGETALL', list))
    redis.call('DEL', list)
    redis.call('ZREM', KEYS[1], list)
end
return taken
"""


class RedisStore:
    def read(self, places: Collection[str]) -> list[bytes]:
        entries: list[bytes] = self._run(_READ, *places)
        return entries

    def write(self, changes: Mapping[str, bytes], *, is_whole: bool) -> None:
        _leases, own = keys = self._keys()
        batch = pubsub.client().pipeline()
        if is_whole:  # a list that Redis has lost since lacks this mark
            batch.delete(own).hset(own, "whole", "")
            batch.eval(_LEASE, 2, *keys, LEASE_SECONDS, _KEPT_SECONDS)
        if filled := {place: entry for place, entry in changes.items() if entry}:
            batch.hset(own, mapping=filled)
        if emptied := changes.keys() - filled.keys():
            batch.hdel(own, *emptied)
        batch.expire(own, _KEPT_SECONDS).execute()

    def renew(self) -> bool:
        return bool(self._run(_LEASE, LEASE_SECONDS, _KEPT_SECONDS))

    def take_abandoned(self) -> list[dict[str, bytes]]:
        return [
            dict(zip(map(bytes.decode, flat[::2]), flat[1::2], strict=True))
            for flat in self._run(_TAKE_ABANDONED)
        ]

    def close(self) -> None:
        self._run(_LEASE, PARTING_SECONDS, _KEPT_SECONDS)

    def _run(self, script: str, *arguments: Any) -> Any:
        return pubsub.client().eval(script, 2, *self._keys(), *arguments)

    def _keys(self) -> tuple[str, str]:
        leases = pubsub.channel("presence")
        return leases, f"{leases}:{pubsub.process_id()}"
