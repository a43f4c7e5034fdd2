package dev.cortado.dataframe.internal.udf;

/** A function of two columns. A missing value reaches it as null. */
@FunctionalInterface
public interface Lambda2<A, B, R> extends Lambda {
  R apply(A a, B b) throws Exception;
}
