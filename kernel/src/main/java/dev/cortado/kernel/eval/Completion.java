package dev.cortado.kernel.eval;

/**
 * One choice for Tab.
 *
 * @param text what replaces the code from {@code start} to the cursor
 * @param label what the list shows: for a method, its signature
 * @param kind one of Jupyter's words: function, instance, class, module, keyword
 * @param start an index into the code, in UTF-16 units
 */
public record Completion(String text, String label, String kind, int start) {}
