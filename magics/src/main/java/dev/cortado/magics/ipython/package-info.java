/** The magics that people know from IPython. */
package dev.cortado.magics.ipython;
