package dev.cortado.kernel.cell;

import dev.cortado.kernel.console.Output;
import org.jspecify.annotations.Nullable;

/**
 * How a cell ended.
 *
 * @param count the execution count after it
 * @param error the error that its frontend was shown, or null if it succeeded
 */
public record Outcome(int count, @Nullable Output error) {}
