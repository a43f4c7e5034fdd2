/** SQL cells. */
package dev.cortado.magics.sql;
