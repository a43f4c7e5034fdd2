package dev.cortado.dataframe.internal.udf;

/** A function of one column. It is not called for a missing value. */
@FunctionalInterface
public interface Lambda1<A, R> extends Lambda {
  R apply(A a) throws Exception;
}
