package dev.cortado.dataframe.internal.udf;

/** A function of five columns. A missing value reaches it as null. */
@FunctionalInterface
public interface Lambda5<A, B, C, D, E, R> extends Lambda {
  R apply(A a, B b, C c, D d, E e) throws Exception;
}
