/** The part of the benchmark that runs in the forked JVMs. It needs nothing but the JDK. */
package dev.breakwater.it.storms.app;
