//! As much of an NBT document as a schematic needs.
//!
//! A derived `Deserialize` would have `fastnbt` skip the tags that it does not name. There it
//! recurses without limit, and panics on a list of end tags, so every tag is visited here instead.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use fastnbt::DeOpts;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

const MAX_DEPTH: usize = 128;
/// Several times as many as Minecraft has kinds of block, which a palette lists.
const MAX_ENTRIES: usize = 1 << 17;

pub(super) enum Tag<'a> {
    Integer(i64),
    Text(Cow<'a, str>),
    /// The bytes of an array of any type.
    Array(&'a [u8]),
    Compound(Vec<(Cow<'a, str>, Tag<'a>)>),
    /// A list, a fraction, or anything within a list.
    Other,
}

impl<'a> Tag<'a> {
    pub fn parse(bytes: &'a [u8]) -> fastnbt::error::Result<Self> {
        let options = DeOpts::new().max_seq_len(bytes.len());
        let reader = Reader { depth: 0, room: Some(&Cell::new(MAX_ENTRIES)) };
        reader.deserialize(&mut fastnbt::de::Deserializer::from_bytes(bytes, options))
    }

    /// Those of a compound. Any other tag has none.
    pub fn entries(&self) -> &[(Cow<'a, str>, Self)] {
        if let Self::Compound(entries) = self { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, tag)| tag)
    }

    pub fn integer(&self, key: &str) -> Option<i64> {
        if let Self::Integer(number) = self.get(key)? { Some(*number) } else { None }
    }

    pub fn array(&self, key: &str) -> Option<&'a [u8]> {
        if let Self::Array(bytes) = self.get(key)? { Some(bytes) } else { None }
    }
}

#[derive(Clone, Copy)]
struct Reader<'r> {
    depth: usize,
    /// How many more entries may be kept. Within a list none are.
    room: Option<&'r Cell<usize>>,
}

impl Reader<'_> {
    fn deeper<E: Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format!("its tags are nested over {MAX_DEPTH} deep")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Tag<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Tag<'de>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Tag<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an NBT tag")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Tag<'de>, E> {
        Ok(Tag::Integer(number))
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Tag<'de>, E> {
        Ok(Tag::Other)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Tag<'de>, E> {
        Ok(Tag::Text(Cow::Owned(text.into())))
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Tag<'de>, E> {
        Ok(Tag::Text(Cow::Borrowed(text)))
    }

    fn visit_borrowed_bytes<E: Error>(self, bytes: &'de [u8]) -> Result<Tag<'de>, E> {
        Ok(Tag::Array(bytes))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Tag<'de>, A::Error> {
        let inner = Self { room: None, ..self.deeper()? };
        while list.next_element_seed(inner)?.is_some() {}
        Ok(Tag::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tag<'de>, A::Error> {
        let inner = self.deeper()?;
        let mut entries = Vec::new();
        while let Some((key, tag)) = map.next_entry_seed(inner, inner)? {
            let (Tag::Text(key), Some(room)) = (key, self.room) else { continue };
            // `fastnbt` shows an array as a compound of one entry, under a key of its own.
            if key.starts_with("__fastnbt_") && matches!(tag, Tag::Array(_)) {
                return Ok(tag);
            }
            let too_many = || A::Error::custom(format!("it has over {MAX_ENTRIES} named tags"));
            room.set(room.get().checked_sub(1).ok_or_else(too_many)?);
            entries.push((key, tag));
        }
        Ok(Tag::Compound(entries))
    }
}
