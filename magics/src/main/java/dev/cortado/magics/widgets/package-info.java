/** {@code ui}: controls in the protocol of ipywidgets, and cells that follow them. */
package dev.cortado.magics.widgets;
