"""Quiet synthesised sounds for shots and hits."""

import contextlib
import time

from pyglet import media
from pyglet.media import synthesis

from drillyard_app.places import home_folder
from drillyard_sim.frame import Frame

_SECONDS = 0.07  # a sound's length, and so the least time before it plays again
_VOLUME = 0.06
_LOUDEST = 2.5  # times the volume, for a volley
_FASTEST = 20  # ticks in one picture; beyond this it would be a drone, or the player has jumped


class Sounds:
    def __init__(self) -> None:
        self._marker = home_folder() / "muted"
        self.muted = False
        with contextlib.suppress(OSError):
            self.muted = self._marker.exists()
        self.has_device = "silent" not in type(media.get_audio_driver()).__module__
        fading = synthesis.LinearDecayEnvelope()
        self._voices = [
            media.StaticSource(synthesis.WhiteNoise(0.4 * _SECONDS, envelope=fading)),
            media.StaticSource(synthesis.Triangle(_SECONDS, frequency=170, envelope=fading)),
        ]
        self._free_at = [0.0] * len(self._voices)
        self._heard = 0, 0, 0
        self._playing: list[media.AudioPlayer] = []  # a player stops when nothing refers to it

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        with contextlib.suppress(OSError):  # it is then only forgotten at the next launch
            if self.muted:
                self._marker.parent.mkdir(parents=True, exist_ok=True)
                self._marker.touch()
            else:
                self._marker.unlink(missing_ok=True)

    def hear(self, frame: Frame) -> None:
        """Sound the shots and hits since the last frame."""
        heard = frame.tick, int(frame.fired.sum()), int(frame.hits.sum())
        ticks, *events = (new - old for new, old in zip(heard, self._heard, strict=True))
        self._heard = heard
        if self.muted or not self.has_device or not 0 < ticks <= _FASTEST:
            return
        now = time.monotonic()
        for voice, count in enumerate(events):
            if count > 0 and now >= self._free_at[voice]:
                self._free_at[voice] = now + _SECONDS
                self._play(self._voices[voice], _VOLUME * min(count**0.5, _LOUDEST))

    def _play(self, source: media.StaticSource, volume: float) -> None:
        try:
            player = media.AudioPlayer()
            player.volume = volume  # before it starts, or its first moment would be loud
            player.queue(source)
            player.push_handlers(on_player_eos=lambda: self._release(player))
            player.play()
            self._playing.append(player)
        except Exception:  # each driver has errors of its own, as when headphones are unplugged
            self.has_device = False

    def _release(self, player: media.AudioPlayer) -> None:
        self._playing.remove(player)
        player.delete()
