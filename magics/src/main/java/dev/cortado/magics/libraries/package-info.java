/**
 * The magics that bring in outside code: Maven artifacts, jars, folders of classes and source
 * files. They take what notebooks written for IJava and JJava say.
 */
package dev.cortado.magics.libraries;
