"""Keeps presence in Redis: a hash for each web process, and a set of those hashes' names.

A hash expires unless its process renews it, so one call keeps any number of streams alive.
"""

from collections.abc import Collection, Mapping
from typing import Any

from foundation import pubsub

#: A process that has not renewed for this long is taken for dead.
LEASE_SECONDS = 20
#: A process that stops leaves its players this long to reconnect to another.
PARTING_SECONDS = 5

# Each script's keys are the set of names and this process's hash.
_READ = """
local found = {}
for place = 1, #ARGV do found[place] = '' end
for _, list in ipairs(redis.call('SMEMBERS', KEYS[1])) do
    if list ~= KEYS[2] then
        for first = 1, #ARGV, 1000 do -- unpack takes only so many
            local last = math.min(first + 999, #ARGV)
            for n, entry in ipairs(redis.call('HMGET', list, unpack(ARGV, first, last))) do
                if entry then found[first + n - 1] = found[first + n - 1] .. entry end
            end
        end
    end
end
return found
"""
_RENEW = """
for _, list in ipairs(redis.call('SMEMBERS', KEYS[1])) do
    if redis.call('EXISTS', list) == 0 then redis.call('SREM', KEYS[1], list) end
end
redis.call('SADD', KEYS[1], KEYS[2])
redis.call('EXPIRE', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[2], ARGV[1])
return redis.call('HEXISTS', KEYS[2], 'whole')
"""


class RedisStore:
    def __init__(self) -> None:
        self._names = pubsub.channel("presence")
        self._own = f"{self._names}:{pubsub.process_id()}"

    def read(self, places: Collection[str]) -> list[bytes]:
        entries: list[bytes] = self._run(_READ, *places)
        return entries

    def write(self, changes: Mapping[str, bytes], *, is_whole: bool) -> None:
        batch, own = pubsub.client().pipeline(), self._own
        if is_whole:  # a hash that Redis has lost since, and that changes made anew, lacks this
            batch.delete(own)
            batch.hset(own, "whole", "")
        filled: dict[Any, bytes] = {place: entry for place, entry in changes.items() if entry}
        if filled:
            batch.hset(own, mapping=filled)
        if emptied := changes.keys() - filled.keys():
            batch.hdel(own, *emptied)
        batch.eval(_RENEW, 2, self._names, own, LEASE_SECONDS)
        batch.execute()

    def renew(self) -> bool:
        return bool(self._run(_RENEW, LEASE_SECONDS))

    def close(self) -> None:
        pubsub.client().expire(self._own, PARTING_SECONDS)

    def _run(self, script: str, *arguments: Any) -> Any:
        return pubsub.client().eval(script, 2, self._names, self._own, *arguments)
