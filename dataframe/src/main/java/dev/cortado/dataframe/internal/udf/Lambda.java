package dev.cortado.dataframe.internal.udf;

import java.io.Serializable;

/** A function that Spark can run on columns. Declare its parameter types: {@code (Long n) -> …}. */
public interface Lambda extends Serializable {}
