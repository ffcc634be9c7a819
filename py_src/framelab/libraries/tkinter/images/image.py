"""The base class of images, and their registry."""

from typing import Any, ClassVar, Protocol
from weakref import WeakSet, WeakValueDictionary

from ..errors import TclError
from ..tcl_values import to_string
from .formats import create_data_url
from .raster import Raster

# A widget or an item references its image, so it stays visible after the program's last reference.
_images_by_name: WeakValueDictionary[str, Image] = WeakValueDictionary()


class ImageListener(Protocol):
    def _on_image_changed(self) -> None: ...


class Image:
    _created_count = 0
    _type_name: ClassVar[str]
    _default_options: ClassVar[dict[str, Any]]

    def __init__(
        self,
        imgtype: str,
        name: str | None = None,
        cnf: dict[str, Any] | None = None,
        master: object = None,
        **kw: Any,
    ) -> None:
        if self.__class__ is Image:
            classes = {each._type_name: each for each in Image.__subclasses__()}
            if imgtype not in classes:
                raise TclError(f'image type "{imgtype}" doesn\'t exist')
            self.__class__ = classes[imgtype]
        if not name:
            Image._created_count += 1
            name = f"pyimage{Image._created_count}"
        self.name = name
        self._raster = Raster()
        self._notified_size = (0, 0)
        self._option_values = self._default_options.copy()
        self._listeners: WeakSet[ImageListener] = WeakSet()
        # What has been computed from the pixels, such as a URL or a canvas. A change empties it.
        self._derived: dict[str, Any] = {}
        Image.configure(self, **(cnf or {}) | kw)
        _images_by_name[str(name)] = self

    def __str__(self) -> str:
        return self.name

    def __getitem__(self, key: str) -> Any:
        return self.cget(key)

    def __setitem__(self, key: str, value: object) -> None:
        self.configure(**{key: value})

    def cget(self, option: str) -> Any:
        value = self._option_values[self._resolve_option(option)]
        return value if isinstance(value, bytes) else to_string(value)

    def configure(self, **kw: Any) -> None:
        changes = {self._resolve_option(name): kw[name] for name in kw if kw[name] is not None}
        self._apply_options(self._option_values | changes, set(changes))
        self._option_values |= changes
        self._notify_listeners()

    config = configure

    def width(self) -> int:
        return self._raster.width

    def height(self) -> int:
        return self._raster.height

    def type(self) -> str:
        return self._type_name

    def _apply_options(self, values: dict[str, Any], changed: set[str]) -> None:
        raise NotImplementedError

    def _resolve_option(self, option: str) -> str:
        matches = [name for name in self._default_options if name.startswith(option)]
        if len(matches) != 1:
            raise TclError(
                f'unknown option "-{option}"',
                code="tk-unknown-option",
                option=option,
                options=" ".join(self._default_options),
            )
        return matches[0]

    def _watch(self, listener: ImageListener) -> None:
        self._listeners.add(listener)

    def _notify_listeners(self) -> None:
        """Does nothing until a listener has seen the last change, as `put` is called per pixel."""
        size = self._raster.width, self._raster.height
        if self._derived or size != self._notified_size:
            self._derived.clear()
            self._notified_size = size
            for listener in list(self._listeners):
                listener._on_image_changed()

    def _get_data_url(self) -> str:
        if "url" not in self._derived:
            self._derived["url"] = create_data_url(self._raster)
        return str(self._derived["url"])


def get_image(value: object) -> Image:
    """`value` is an image or its name."""
    if isinstance(value, Image):
        return value
    name = to_string(value)
    if name not in _images_by_name:
        raise TclError(f'image "{name}" doesn\'t exist', code="tk-unknown-image", name=name)
    return _images_by_name[name]


def image_names() -> tuple[str, ...]:
    return tuple(_images_by_name)


def image_types() -> tuple[str, ...]:
    return ("photo", "bitmap")
