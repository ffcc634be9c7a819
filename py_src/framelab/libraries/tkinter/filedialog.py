"""Not supported. It can be imported, so a program fails only if it uses one of the names."""

from .unsupported import add_unsupported_names

__all__ = add_unsupported_names(
    globals(),
    """Directory FileDialog LoadFileDialog Open SaveAs SaveFileDialog askdirectory askopenfile
    askopenfilename askopenfilenames askopenfiles asksaveasfile asksaveasfilename""",
)
