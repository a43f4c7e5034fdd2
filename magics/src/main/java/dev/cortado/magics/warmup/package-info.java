/** What the kernel does while idle, so that the next cells run sooner. */
package dev.cortado.magics.warmup;
