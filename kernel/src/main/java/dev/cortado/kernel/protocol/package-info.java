/** The Jupyter messaging protocol over ZeroMQ. No other package touches a socket. */
package dev.cortado.kernel.protocol;
