/** What every cell can use without an import. */
package dev.cortado.notebook;
