package dev.cortado.kernel.cell;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What other modules bring to a notebook.
 *
 * @param renderers registers how their types are shown
 * @param warmUp gives short steps to do once, while the kernel is idle
 */
public record Features(
    List<Magic> magics,
    List<Assistant> assistants,
    Consumer<Notebook> renderers,
    Function<Notebook, List<Runnable>> warmUp) {}
