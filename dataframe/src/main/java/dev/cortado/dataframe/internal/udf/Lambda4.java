package dev.cortado.dataframe.internal.udf;

/** A function of four columns. A missing value reaches it as null. */
@FunctionalInterface
public interface Lambda4<A, B, C, D, R> extends Lambda {
  R apply(A a, B b, C c, D d) throws Exception;
}
