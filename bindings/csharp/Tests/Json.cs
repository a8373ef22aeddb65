using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Xml;
using System.Xml.Linq;

namespace Gridleap.Tests
{
    // A value from the table of cases. This reader is the one that .NET Standard and Mono have.
    internal sealed class Json
    {
        private readonly XElement _element;

        private Json(XElement element) => _element = element;

        public string Type => (string?)_element.Attribute("type") ?? "string";

        public string Key => (string?)_element.Attribute("item") ?? _element.Name.LocalName;

        public string Text => _element.Value;

        public double Number => double.Parse(Text, CultureInfo.InvariantCulture);

        public int Whole => Number == (int)Number ? (int)Number : throw new InvalidCastException();

        public byte Kind => Whole == (byte)Whole ? (byte)Whole : throw new InvalidCastException();

        public Json[] Items => _element.Elements().Select(item => new Json(item)).ToArray();

        public Cell Cell => new(this[0].Whole, this[1].Whole, Items.Length > 2 ? this[2].Whole : 0);

        // One cell, or a list of them.
        public Cell[] Cells =>
            Items.Any(item => item.Type == "number") ? new[] { Cell } : Items.Select(item => item.Cell).ToArray();

        public Json this[int place] => Items[place];

        public Json? this[string key] => Items.FirstOrDefault(item => item.Key == key);

        public static Json Load(string path) =>
            new(XElement.Load(
                JsonReaderWriterFactory.CreateJsonReader(File.ReadAllBytes(path), XmlDictionaryReaderQuotas.Max)));

        public IEnumerable<Json> List(string key) => this[key]?.Items ?? Array.Empty<Json>();

        public T Choice<T>() where T : struct => (T)Choice(typeof(T));

        public object Choice(Type type)
        {
            string name = Text switch
            {
                "4" => "Four",
                "6" => "Six",
                "8" => "Eight",
                "18" => "Eighteen",
                "26" => "TwentySix",
                "bfs" => "BreadthFirst",
                "dfs" => "DepthFirst",
                "jps" => "JumpPoint",
                "theta" => "ThetaStar",
                _ => Text.StartsWith('-') ? "Minus" + Text[1..] : Text.Replace("-", ""),
            };
            return Enum.TryParse(type, name, ignoreCase: true, out object? value) ? value!
                : throw new InvalidCastException();
        }
    }
}
