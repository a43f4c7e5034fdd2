package dev.cortado.kernel.eval;

import org.jspecify.annotations.Nullable;

/**
 * A notebook variable as it is now.
 *
 * @param type the declared or inferred type as a user would write it, such as {@code Dataset<Row>}
 */
public record Variable(String name, String type, @Nullable Object value) {}
