package dev.cortado.kernel.cell;

import dev.cortado.kernel.magic.Magic;
import java.util.List;
import java.util.function.Consumer;

/**
 * What other modules bring to a notebook.
 *
 * @param renderers registers how their types are shown
 */
public record Features(
    List<Magic> magics, List<Assistant> assistants, Consumer<Notebook> renderers) {}
