import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { quote, UserError } from '../../../../common/errors.js';
import { lineAt } from '../../../../common/text.js';

type XmlFields = Record<string, unknown>;

/** A document in the form of Tiled's JSON, with the position in the text of each object that was an element. */
export interface Converted {
  readonly root: XmlFields;
  readonly positions: WeakMap<object, number>;
}

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

/** These attributes stay strings even if they look like numbers. */
const STRINGS = /^(name|type|class|source|template|fontfamily|trans|\w*color)$/;
const FLAGS = /^(infinite|visible|locked|repeat[xy]|wrap|bold|italic|underline|strikeout|kerning)$/;

/** Converts a map, a tileset or a template from Tiled's XML. `kind` is the name that its root must have. */
export function convertXml(path: string, text: string, kind: string): Converted {
  const positions = new WeakMap<object, number>();
  const refuse = (element: XmlElement, message: string): never => {
    throw new UserError(`${path}:${lineAt(text, element.start)}: ${message}`);
  };

  const convert = (element: XmlElement): XmlFields => {
    const fields = attributesOf(element);
    positions.set(fields, element.start);
    const append = (key: string, value: XmlFields): void => {
      if (!Array.isArray(fields[key])) fields[key] = [];
      (fields[key] as XmlFields[]).push(value);
    };
    if (element.name === 'map') fields.layers = [];
    for (const child of childrenOf(element)) {
      const { name } = child;
      // In a template, and in a tile, these elements are single fields. Elsewhere they make up lists.
      if (element.name === 'template' || (name === 'objectgroup' && element.name === 'tile'))
        fields[name] = convert(child);
      else if (LAYER_TYPES.has(name)) append('layers', Object.assign(convert(child), { type: LAYER_TYPES.get(name) }));
      else if (name === 'tileset' || name === 'tile' || name === 'object') append(`${name}s`, convert(child));
      else Object.assign(fields, fieldsFrom(child));
    }
    return fields;
  };

  /** The fields that an element adds to its parent. */
  const fieldsFrom = (element: XmlElement): XmlFields => {
    const { name, attributes } = element;
    switch (name) {
      case 'properties':
        return { properties: childrenOf(element).map((it) => ({ name: it.attributes.name, value: valueFrom(it) })) };
      case 'image': {
        if (childrenOf(element).length > 0) refuse(element, 'embedded images are not supported. Use a PNG file.');
        const { source, trans, width } = attributesOf(element);
        return { image: source, transparentcolor: trans, imagewidth: width };
      }
      case 'data': {
        const { encoding, compression } = attributes;
        if (encoding && encoding !== 'csv' && encoding !== 'base64') {
          refuse(element, `the encoding ${quote(encoding)} is not supported. Choose CSV in the map's properties.`);
        }
        const chunks = childrenOf(element).filter((child) => child.name === 'chunk');
        if (chunks.length === 0) return { compression, data: tilesIn(element, encoding) };
        return { compression, chunks: chunks.map((it) => ({ ...attributesOf(it), data: tilesIn(it, encoding) })) };
      }
      case 'animation':
        return { animation: childrenOf(element).map(convert) };
      case 'polygon':
      case 'polyline': {
        const pairs = attributes.points?.match(/\S+/g) ?? [];
        return { [name]: pairs.map((pair) => pair.split(',').map(numberFrom)).map(([x, y = '']) => ({ x, y })) };
      }
      case 'text':
        return { text: { ...attributesOf(element), text: element.text } };
      case 'point':
      case 'ellipse':
      case 'capsule':
        return { [name]: true };
      default:
        return { [name]: attributesOf(element) };
    }
  };

  /** The value of a property, or of an item in a list. */
  const valueFrom = (element: XmlElement): unknown => {
    const { type, value = element.text } = element.attributes;
    if (type === 'list') return childrenOf(element).map(valueFrom);
    if (type === 'class') {
      const members = childrenOf(element).flatMap(childrenOf);
      return Object.fromEntries(members.map((member) => [member.attributes.name, valueFrom(member)]));
    }
    if (type === 'bool') return value === 'true' || value === '1';
    if (type !== 'int' && type !== 'float' && type !== 'object') return value;
    if (Number.isFinite(Number(value))) return Number(value);
    return refuse(element, `this property should be a number, but it is ${quote(value)}.`);
  };

  const root = parse(path, text);
  if (root.name !== kind) refuse(root, `this is not a Tiled ${kind}: it starts with <${root.name}>.`);
  return { root: convert(root), positions };
}

function parse(path: string, text: string): XmlElement {
  try {
    return parseXml(text.trimEnd(), { includeOffsets: true }).root!;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw new UserError(
      `${path}:${error.line}: this is not valid XML: ${error.message.replace(/ \(line [\s\S]*/, '')}.`,
    );
  }
}

function childrenOf({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement);
}

function attributesOf({ attributes }: XmlElement): XmlFields {
  const typed = Object.entries(attributes).map(([name, value]) => {
    if (FLAGS.test(name)) return [name, value !== '0' && value !== 'false'];
    return [name, STRINGS.test(name) ? value : numberFrom(value)];
  });
  return Object.fromEntries(typed);
}

/** Text that is not a number is left for the schema to refuse. */
function numberFrom(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

function tilesIn(element: XmlElement, encoding: string | undefined): unknown {
  if (encoding === 'base64') return element.text.trim();
  if (encoding === 'csv') return element.text.match(/[^\s,]+/g)?.map(Number) ?? [];
  return childrenOf(element).map(({ attributes }) => Number(attributes.gid ?? 0));
}
