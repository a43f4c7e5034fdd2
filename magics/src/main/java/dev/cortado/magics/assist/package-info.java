/** Tab and Shift-Tab for what lies inside strings, magics and SQL. */
package dev.cortado.magics.assist;
