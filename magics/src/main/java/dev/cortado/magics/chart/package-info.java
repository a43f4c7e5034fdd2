/** How a chart is shown in a notebook. */
package dev.cortado.magics.chart;
