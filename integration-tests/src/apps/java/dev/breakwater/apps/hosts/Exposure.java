package dev.breakwater.apps.hosts;

import com.fasterxml.jackson.core.json.PackageVersion;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.matcher.ElementMatchers;
import org.slf4j.LoggerFactory;

/** After a call, prints what it sees of its own Jackson, SLF4J and Byte Buddy, and of the JDK. */
public final class Exposure {
  private static final ClassLoader LOADER = Exposure.class.getClassLoader();

  private Exposure() {}

  public static void main(String[] args) throws Exception {
    JdkChat.main(args);

    var mapper = new ObjectMapper().findAndRegisterModules();
    System.out.println("Jackson " + PackageVersion.VERSION + mapper.getRegisteredModuleIds());
    System.out.println(mapper.writeValueAsString(LocalDate.EPOCH));
    System.out.println(LoggerFactory.getILoggerFactory().getClass().getName());
    Class<?> made =
        new ByteBuddy(ClassFileVersion.JAVA_V17)
            .subclass(Object.class)
            .method(ElementMatchers.isToString())
            .intercept(FixedValue.value("made by Byte Buddy"))
            .make()
            .load(LOADER)
            .getLoaded();
    System.out.println(made.getConstructor().newInstance());
    for (String name :
        List.of(
            "com/fasterxml/jackson/core/JsonFactory.class",
            "META-INF/services/com.fasterxml.jackson.core.JsonFactory",
            "net/bytebuddy/jar/asm/ClassReader.class",
            "net/bytebuddy/agent/Installer.class",
            "org/slf4j/LoggerFactory.class")) {
      System.out.println(Collections.list(LOADER.getResources(name)));
    }
    boolean open = Object.class.getModule().isOpen("java.lang", Exposure.class.getModule());
    System.out.println("java.lang is open: " + open);
    System.out.println(
        System.getProperties().stringPropertyNames().stream()
            .filter(name -> name.matches("(net\\.bytebuddy|slf4j|jdk\\.http|sun\\.net|javax)\\..*"))
            .sorted()
            .toList());
  }
}
