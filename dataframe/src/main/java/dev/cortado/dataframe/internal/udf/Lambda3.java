package dev.cortado.dataframe.internal.udf;

/** A function of three columns. A missing value reaches it as null. */
@FunctionalInterface
public interface Lambda3<A, B, C, R> extends Lambda {
  R apply(A a, B b, C c) throws Exception;
}
