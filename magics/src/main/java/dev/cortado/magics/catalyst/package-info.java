/** All that magics use of Spark beyond its public API: its lexer, catalog and physical plans. */
package dev.cortado.magics.catalyst;
