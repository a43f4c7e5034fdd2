package dev.cortado.dataframe.internal.udf;

/** A function of six columns. A missing value reaches it as null. */
@FunctionalInterface
public interface Lambda6<A, B, C, D, E, F, R> extends Lambda {
  R apply(A a, B b, C c, D d, E e, F f) throws Exception;
}
