/**
 * Targets for Jazzer, which no build runs; {@code ValueFuzzer} and the kernel's {@code CellFuzzer}
 * lie beside their parsers. With a module's test class path: {@code jazzer --cp=PATH
 * --target_class=NAME --instrumentation_includes='dev.cortado.**' -max_total_time=600}.
 */
package dev.cortado.dataframe.fuzz;
