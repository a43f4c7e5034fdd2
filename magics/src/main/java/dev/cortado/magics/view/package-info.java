/** Small parts of HTML and text, from which magics make their outputs. */
package dev.cortado.magics.view;
