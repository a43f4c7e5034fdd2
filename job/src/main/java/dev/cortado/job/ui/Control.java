package dev.cortado.job.ui;

import com.google.gson.JsonElement;
import java.util.Map;
import java.util.function.Function;

/**
 * One kind of widget: the model that draws it, and how its value travels. Each function throws if
 * what it is given is no value of this control.
 *
 * @param field the field of the model's state that holds the value
 * @param expected what a value looks like, for messages
 * @param parse reads the text of a parameter
 */
record Control<T>(
    String model,
    Map<String, Object> settings,
    String field,
    String expected,
    Function<T, Object> toState,
    Function<JsonElement, T> fromState,
    Function<String, T> parse) {}
